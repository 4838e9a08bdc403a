"""Takes back what a restore lost, from the devices that still have it.

A device's word gives it no new rights: each row is weighed under its sender's present role, and
nobody is ever made a member again. What cannot return to a team becomes its author's own.
"""
