"""Times each kernel and stage beside its peer."""
