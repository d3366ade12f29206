# A Game of Thrones and season 1. The default method needs no settings of its own for any title.
# These are for `--method paper`, on an interleaved series of which much is not in the book.
paper:
  threshold: 35.0
  null_entry: product
