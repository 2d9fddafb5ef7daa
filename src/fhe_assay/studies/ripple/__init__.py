"""Ripple: lookup tables compressed by wavelets (Gouert, Ugurbil, Mouris, de Vega and Tsoutsos)."""
