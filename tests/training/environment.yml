name: throng-training
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # as in environment.yml, since it loads the module that is built there
  - stable-baselines3=2.7
  - pytorch-cpu=2
  - gymnasium=1.2
  - scipy=1
