from fhe_assay.circuits import Input, SecureMod, total


def inputs(word):
    return {"prices": Input(shape=2, low=0, high=7), "limit": Input()}


def main(prices, limit):
    return total((price <= limit) * SecureMod(price) for price in prices)
