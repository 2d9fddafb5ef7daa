// The Lattigo backend. Each study is a package that registers its workloads, and a file beside this
// one that imports it.
package main

import "fhe-assay/kit/assay"

func main() { assay.Serve("Lattigo 6.2.0") }
