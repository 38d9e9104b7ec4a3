"""The charts, each described once as plain data.

`kinds` has the descriptions, which the other modules fill in. `scenes` lays one out as marks,
for a page or a file, and `ramita.plot.axes` draws it on matplotlib's axes.
"""
