# Debian's numpy serves Debian's Python, whichever comes first on the PATH.
if(EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3)
endif()
trundle_script_test(python test_python.py LABELS rig TIMEOUT 120)
trundle_script_test(python_installed test_installed.py LABELS full rig)
