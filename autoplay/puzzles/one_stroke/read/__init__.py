"""Reading a figure: one network proposes, two small ones score, and the likeliest whole figure is chosen.

A *look* is one pass of the marker over a part of the frame, at one scale. Its *marks* say where nodes and lines may be.
A *site* is a group of marks that may be a figure.
A *jury* is the close looks at a site, which score every proposal together.
A *sheet* is their marks, with the nodes settled.
A *stroke* is a path on the sheet that may be a line, and a *strip* is the picture along it, straightened.
*Odds* are natural logarithms: 0 is even, and 2.3 is ten to one.
"""
