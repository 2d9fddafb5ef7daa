"""The versioned formats: configs, manifests, records and the backend protocol."""
