# Harry Potter and the Philosopher's Stone. The default method needs no settings of its own.
# These are for `--method paper`, on a faithful film with short lines and hardly an invented scene.
paper:
  threshold: 25.0
  null_entry: sum
