description: The Raspberry Pi 3B+ of Septién Hernández's thesis; the figures of septien_kems.csv

time_us:
  Kyber512-round2: {generate: 50070, encapsulate: 67660, decapsulate: 81390}
  LightSaber: {generate: 61210, encapsulate: 84380, decapsulate: 101240}
  NTRU-HPS-2048-509: {generate: 7618470, encapsulate: 287890, decapsulate: 684000}
  # Only their totals are known. Assumption: a third each. Rank by both sides' time together.
  ntrulpr653: {generate: 19383023, encapsulate: 19383023, decapsulate: 19383023}
  FrodoKEM-640-AES: {generate: 2607920, encapsulate: 2607920, decapsulate: 2607920}

memory_bytes:   # one peak for each KEM
  Kyber512-round2: {generate: 18528, decapsulate: 18528}
  LightSaber: {generate: 994, decapsulate: 994}   # as published, though its keys alone are larger
  NTRU-HPS-2048-509: {generate: 18080, decapsulate: 18080}
  ntrulpr653: {generate: 14064, decapsulate: 14064}
  FrodoKEM-640-AES: {generate: 921360, decapsulate: 921360}
