"""Files and downloads to story objects. Nothing here imports torch."""
