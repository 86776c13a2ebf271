# What builds the engine of the web pages. ./dev web makes it in build/emscripten.
name: descent-lab-web
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - eigen>=5 # The singular value decomposition of 3.4.0 is wrong on some sparse matrices.
  - libhwy>=1.2 # Earlier versions have no doubles in WebAssembly.
