-- Columns and rows from the top left. It heads down and to the right.
return { { 1, 0 }, { 2, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 } }
