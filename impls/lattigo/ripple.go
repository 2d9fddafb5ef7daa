package main

import _ "fhe-assay/lattigo/ripple"
