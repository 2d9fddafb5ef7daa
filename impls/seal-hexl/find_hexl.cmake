# SEAL asks for exactly HEXL 1.2.4, but goes on if the target is already there.
find_package(HEXL 1.2.3 REQUIRED)
