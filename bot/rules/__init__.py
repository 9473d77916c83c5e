"""The rules core: pure and synchronous, with no Discord, SQL or clock.

A rule is a plain function over a private copy of the `Scene` and a `Table`, through which it rolls,
asks and reports. `engine` plays it for real, and `odds` plays it down every branch.
"""
