# The tools of `./dev wheel`, which puts in the version of Python that the wheel is for.
name: throng-wheel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - auditwheel==6.8.*
      - nanobind==3.1.*
      - patchelf==0.19.*
      - scikit-build-core==1.2.*
      - wheel==0.48.*
