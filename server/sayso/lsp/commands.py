"""The names of the server's commands."""

RUN = "sayso.run"
RUN_FROM = "sayso.runFrom"
RUN_STEP = "sayso.runStep"
STOP = "sayso.stop"
COMPILE = "sayso.compile"
SHOW_PLAN = "sayso.showPlan"
TOGGLE_PLAN_JSON = "sayso.togglePlanJson"
