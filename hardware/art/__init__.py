"""The print-and-play sheets, drawn in the manner of a black-figure vase. Sizes are in mm."""
