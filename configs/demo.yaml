# The demo downloads nothing.
fast: true
