"""The emulator's counts against probe.c, and the primes of the conventional client."""

import itertools
import os
import unittest
from pathlib import Path

from device import Device, Job, Settings, as_bytes
from keys import is_prime, primes_below_q0

LOOP, FILL_STACK, WRITE_FLASH, OVERRUN, SHOW_POINTER_SIZE = range(5)
DEVICE = Device(Path(os.environ["BUILD"]))


def probe(action, amount=1):
    settings = Settings(psi=0, log_n=action, log_scale=0, limbs=amount)
    return DEVICE.run(Job("probe", "encrypt", settings, as_bytes(b""), 8, key=as_bytes(b"key")))


class DeviceTest(unittest.TestCase):
    def test_every_instruction_counts_once(self):
        each = 5 if "thumb" in os.environ["DEVICE"] else 4
        self.assertEqual(probe(LOOP, 1001).instructions - probe(LOOP, 1).instructions, 1000 * each)

    def test_the_deepest_stack_counts(self):
        small, large = (probe(FILL_STACK, size).working_bytes for size in (1024, 5120))
        self.assertEqual(large - small, 4096)

    def test_stray_writes_stop_the_emulator(self):
        for action in (WRITE_FLASH, OVERRUN):
            with self.assertRaisesRegex(RuntimeError, "the emulator stopped"):
                probe(action)

    def test_an_output_unlike_the_hosts_is_refused(self):
        with self.assertRaisesRegex(RuntimeError, "not the host's"):
            probe(SHOW_POINTER_SIZE)

    def test_the_clients_refusal_is_passed_on(self):
        job = Job("boosted_deflation", "encrypt", Settings(0, 8, 40), as_bytes(b""), 8)
        with self.assertRaisesRegex(ValueError, "the device refused"):
            DEVICE.run(job)


class PrimesTest(unittest.TestCase):
    def test_strong_pseudoprimes_are_composite(self):
        self.assertFalse(is_prime(149491 * 747451 * 34233211))
        self.assertTrue(is_prime(2**61 - 1))

    def test_each_limb_has_60_bits_and_its_root(self):
        limbs = dict(itertools.islice(primes_below_q0(2**16), 28))
        self.assertEqual([prime.bit_length() for prime in limbs], [60] * 28)
        for prime, psi in limbs.items():
            self.assertEqual(pow(psi, 2**16, prime), prime - 1)
