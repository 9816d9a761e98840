name: parwis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # conda-forge has no snakemake, so pip installs it along with the rest.
  - pip:
      - -e .[test]
