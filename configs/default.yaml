# Every setting, at its default. A dataset's file, --config and the options change these, in that order.

method: learned # or paper, max, max-null, dtw3
cues: null # the kinds of evidence to use, such as [dialog, identity]; null means all that the method has
fast: false # true: no downloaded text model
device: auto # or cpu, cuda, cuda:N
encoder: sentence-transformers/all-MiniLM-L6-v2 # any transformers model, by name or folder
checkpoint: null # weights from `b2m train`; null means the shipped ones

paper: # the methods paper, max, max-null and dtw3
  threshold: 35.0 # the least score (Eq. 4) of a dialog match; 0 keeps all pairs
  identity_weight: 0.5 # the dialog cue gets the rest
  alpha: 1.0 # the offset of Eq. 6
  global_prior: true # Eq. 7
  null_entry: product # entering "not in the book" costs alpha * mean(g); or sum, as printed
