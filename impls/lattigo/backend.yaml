format: 1
name: lattigo
description: Lattigo, in pure Go
library: {name: Lattigo, version: 6.2.0}
include: ["{kit}/go"]
env:
  CGO_ENABLED: "0"
  GOCACHE: "{incremental}/objects"
  GOMODCACHE: "{incremental}/modules"
  GOFLAGS: -mod=readonly -modcacherw -trimpath -buildvcs=false
  GOTOOLCHAIN: local
  GOWORK: "off"
build:
  - [go, build, -p, "{jobs}", -o, "{build}/backend", .]
build_seconds: 60
run: ["{build}/backend"]
checks:
  - [sh, -c, 'test -z "$(gofmt -l . ../kit/go | tee /dev/stderr)"']
  - [go, vet, -p, "{jobs}", ./..., fhe-assay/kit/assay]
  - [go, test, -p, "{jobs}", ./..., fhe-assay/kit/assay]
workloads:
  lookup: {variants: [polynomial], scheme: ckks, advised: true}
  distance: {variants: [polynomial]}
  logistic: {variants: [polynomial]}
  client:
    variants: [plain, deflate, boost, naive, boosted-deflation, seeded]
  video:
    variants: [plain, boosted-deflation]
  training:
    variants: [boosted-deflation]
    unit_costs: &server {plain_seconds: 2, deflate_seconds: 15, naive_seconds: 35,
                         boost_seconds: 25, keygen_seconds: 170, key_gb: 12}
  inference: {variants: [plain, boosted-deflation]}
  offload:
    variants: [plain, deflate, boost, naive, boosted-deflation, seeded]
    unit_costs: *server
  circuit: {variants: [bit-level, bridged, bridged-tuned]}
  conversion: {variants: [bridged, bridged-tuned]}
  denylist: {variants: [bit-level, bridged, bridged-tuned]}
  imputation: {variants: [bit-level, bridged, bridged-tuned]}
  encrypt:
    variants: [vanilla, rache, zinc, symmetric, pool, packed]
  operation:
    variants: [add, multiply, multiply-plain, rotate, dot-product, compare, bootstrap]
