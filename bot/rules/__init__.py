"""The rules core: pure and synchronous, with no Discord, SQL or clock.

Rules are ordinary functions. Each changes its own copy of the `Scene`, and uses a `Table` for dice,
questions and reports. `engine` plays it for real, and `odds` plays it down every branch.
"""
