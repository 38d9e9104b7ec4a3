"""A table that is read a part at a time, because it is in many files or too large for memory.

    folder or glob --folders--> files --pieces--> pieces --> parts --schema--> typed tables
                                                               |          ^
                                                               +--survey--+

A first pass surveys every part, so that each column is typed once for them all. Nothing here knows
where the parts are read: that is for `cluster/`.
"""
