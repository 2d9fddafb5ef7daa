format: 1
name: denylist
description: 190,215 phishing domains, which are only ever hashed
licence: Unlicense
credit: The Block List Project
files:
  phishing-nl.txt:
    sha256: fe48504cad11b592353e4f4412826967e109e28a4de1266202543481e4c7e967
    sources:
    - url: https://raw.githubusercontent.com/blocklistproject/Lists/ee3bdbaddf49c756cf3340bb2e6a9dee5282d1c6/alt-version/phishing-nl.txt
