# What builds and tests Descent Lab without root, on any system. ./dev makes it in build/conda-forge where apt cannot serve.
name: descent-lab
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - ccache
  - qt6-main
  - qt6-charts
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
  - libzip
  - pugixml
  - giflib
  - matplotlib-base # No other package has the whole DejaVu font family.
  # For the tests.
  - gtest
  - gmock
  - benchmark
  - scipy
  - scikit-learn
  - pandas
  - openpyxl
  - xlsxwriter
  - mpmath
  - pillow
  - websocket-client
  - poppler
  - ffmpeg
