"""Debian packages for the rigs, unpacked in the cache."""

import harness


def unpack(name, packages, arch, suite="bookworm"):
    """The folder that holds these packages and all that they depend on."""
    folder = harness.CACHE / name
    result = harness.run(harness.SOURCE / "tools" / "private-apt", "--arch", arch, "--suite", suite,
                         folder, *packages, status=None, timeout=1800)
    if result.returncode != 0:
        harness.skip(f"Debian's packages for {name} are out of reach: {result.stderr}")
    return folder
