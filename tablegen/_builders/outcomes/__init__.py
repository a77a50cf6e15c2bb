"""The builder of the tables that `Rules` declare. lookup/_tables/outcomes.py has the terms.

classes    the deals that a judge can tell apart, and how many real deals each stands for
limits     refusing rules that are too large, before the judge is called
pieces     the cards that a judge is shown
answers    checking what the judge gives, and numbering its outcomes
merging    making the table small
building   all those steps in turn
"""
