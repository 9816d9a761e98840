usage:
  mandatory-flags:
    desc: None. Install the package first, with `pip install .`; the rules run in its environment.
    flags: ""
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
