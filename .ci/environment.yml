# conda-forge's current toolchain and libraries, on which `./dev portability` builds and tests.
name: descent-lab
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - qt6-main
  - qt6-charts
  - libgl-devel
  - eigen
  - openblas
  - libhwy
  - glpk
  - muparser
  - libboost-headers
  - icu
  - fast_float
  - nlohmann_json
  - cli11
  - fmt
  - zlib
  - xxhash
  - giflib
  - matplotlib-base
  - gtest
  - gmock
  - benchmark
