"""The steps of the pipeline: each hands story objects between parts that stand alone."""
