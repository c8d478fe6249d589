"""What goes to a vendor and what to make of the answer, as pure functions of plain values."""
