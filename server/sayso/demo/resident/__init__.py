"""The resident server that the uiautomator2 package ships as `u2.jar`."""
