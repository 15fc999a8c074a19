trundle_script_test(embedding embedding.py LABELS rig)
