trundle_script_test(structure_lint test_structure.py LABELS rig)
