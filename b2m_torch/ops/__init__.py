"""Pure tensor algorithms. They run on the device of their inputs and know no story."""
