# What the lab says. No text states a result's figures: the page computes those.

# By the scenario key that each sets. controls.py lists the cells, algorithms and levels.
controls:
  cell.model: {label: Radio, default: standard, hint: "", named: "cell {}"}
  handshake.key_exchange: {label: Key exchange, default: X25519, hint: ""}
  handshake.signature: {label: Signature, default: ECDSA-P256, hint: ""}
  devices.coverage:
    {label: Coverage, default: CE0, hint: A higher level is a weaker signal.}
  devices.count:
    {label: Devices, default: "1", span: [1, 100], hint: "They share one cell.", named: "{} device{s}"}
  limits.deadline_s:
    {label: Deadline (s), default: "30", span: [1, 10000000], hint: "", named: ""}
  limits.deadline_share:
    label: Share in time
    default: "0.95"
    options: {"0.5": 50 %, "0.75": 75 %, "0.8": 80 %, "0.9": 90 %, "0.95": 95 %, "0.99": 99 %, "1": 100 %}
    hint: ""
    named: ""
  # From here on, folded under "More settings".
  handshake.protocol:
    label: Protocol
    default: tls1.3
    options: {tls1.3: TLS 1.3 over TCP, dtls1.3: DTLS 1.3 over UDP, edhoc: EDHOC over UDP}
    hint: EDHOC is made for the slowest radios.
  transport.mss_bytes:
    {label: Segment size (bytes), span: [64, 1460], hint: The most data in one TCP packet., named: "segments of {} B"}
  cell.max_connected:
    {label: Places in the cell, span: [1, 100], hint: Other devices wait in the idle queue., named: "{} place{s}"}
  handshake.cached_certificates:
    label: Stored certificates
    options: {"": none, all: all}
    hint: Those that the device holds are not sent.
    named: "{} certificates stored"
  handshake.mode:
    label: Handshake
    options: {"": full, resume: resumed}
    hint: Resumption needs no certificates.
  devices.start_spread_s:
    {label: Spread of wake-ups (s), span: [0, 86400], hint: "At 0, all wake together.", named: "waking over {} s"}
  devices.coupling_loss_db:
    {label: Coupling loss (dB), span: [50, 200], hint: In place of the coverage level., named: "{} dB"}
  seed:
    {label: Seed, default: "1", span: [1, 1000000], hint: "Another seed, other luck.", named: "seed {}"}
first_folded: handshake.protocol
always_named: [cell.model, handshake.key_exchange, handshake.signature, devices.coverage, devices.count]

common: [X25519, P-256, X25519MLKEM768, ML-KEM-512, ML-KEM-768, ML-KEM-1024, ECDSA-P256, Ed25519,
         RSA-2048, ML-DSA-44, ML-DSA-65, ML-DSA-87, Falcon-512, SLH-DSA-SHA2-128s]

# The steps are the points of configs/lesson-N.yaml. Each lies over `start`, which gets pinned.
lessons:
  - title: One handshake
    story: A meter with a good signal makes a handshake of about 2 kB. No other device is awake.
    question: What takes the most time?
    guesses: [Computing, Sending the bits, Pauses and waiting]
    start: {}
    steps: {Run the handshake: {}}
    answer: >-
      Pauses and waiting. Each small block needs a grant before it and an ACK after it, with protocol
      gaps between them that let a cheap modem keep up. The computing happens while the radio is
      busy anyway. Press Play under "The carrier", and see how much of it stays empty.
  - title: Post-quantum
    story: A quantum computer would break both X25519 and ECDSA. Replace one, and then the other too.
    question: Which swap costs more?
    guesses: [The key exchange, The signature, About the same]
    start: {}
    steps:
      Swap the key exchange: {handshake.key_exchange: ML-KEM-768}
      Swap the signature too: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65}
    answer: >-
      The signature. A key exchange is paid for once. A signature scheme is paid for in every
      certificate, with a key and a signature, and once more in the handshake: see "Where the bytes
      went". Traffic recorded today can be decrypted later, so the cheaper swap is the more urgent.
  - title: The cellar
    story: Carry the meter into a cellar. In CE2 it receives a hundredth of the power of CE0.
    question: How much slower is CE2?
    guesses: [About twice, Up to ten times, More than ten times]
    start: {handshake.key_exchange: ML-KEM-768}
    steps:
      Go to CE1: {devices.coverage: CE1}
      Go to CE2: {devices.coverage: CE2}
    answer: >-
      More than ten times. The bytes are the same, but the signal is now weaker than the noise. The
      receiver has to add up many copies of each block, so repetitions take most of the time.
  - title: A crowd
    story: A street of meters wakes at the same moment, and the cell has 12 places.
    question: Do 5 devices take five times as long as one?
    guesses: [Much less, About five times, More]
    start: {handshake.key_exchange: ML-KEM-768, cell.max_connected: 12}
    steps:
      5 devices: {devices.count: 5}
      12 devices: {devices.count: 12}
      20 devices: {devices.count: 20}
    answer: >-
      Much less, since each sends in the pauses of the others. Once those are filled, devices wait
      for a grant. From the thirteenth on, they wait in the idle queue until another leaves. Pick a
      late one under "All devices", and see where its time went.
  - title: The deadline
    story: Twenty post-quantum meters wake together, and 95 % must be done within 30 s.
    question: What helps most?
    guesses: [More places, Larger segments, Fewer bytes]
    start: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65, devices.count: 20}
    steps:
      20 places: {cell.max_connected: 20}
      Larger segments: {transport.mss_bytes: 1400}
      Store the certificates: {handshake.cached_certificates: all}
      Sign with Falcon: {handshake.signature: Falcon-512}
    answer: >-
      Fewer bytes. The carrier is full, so more places only move the queue, and larger segments save
      only a few headers. Find another way under "More settings". Who would have to agree to it?

# Each is explained where it first appears in a part of the page. A plural counts too.
terms:
  handshake: The messages by which a device and a server agree on a secret key, and the server proves who it is. Its time runs from the wake-up to the last flight.
  TLS: The protocol that authenticates and encrypts a connection, as in https.
  DTLS: TLS over UDP. It resends lost messages itself.
  EDHOC: A handshake of three short messages, for very small devices.
  key exchange: How the two sides agree on a secret. The device sends a public key, and the server a reply.
  key share: What a side sends for the key exchange.
  signature: Proves that a message comes from the holder of a secret key.
  certificate: A public key and a name, signed by someone who vouches for them. The server sends a chain of them.
  classical: In use today. A large quantum computer would break it.
  post-quantum: Believed to withstand a quantum computer. Its keys and signatures are larger.
  hybrid: A classical and a post-quantum algorithm together, safe while either holds.
  resumption: A short handshake that builds on the secret of an earlier one.
  flight: The messages that one side sends before it has to wait for the other.
  framing: The envelopes, lengths and checks around the messages.
  TCP: Carries bytes in order, in packets called segments, and sends again what seems lost.
  UDP: Carries single packets, and does not check that they arrive.
  segment: One packet of TCP.
  header: The addresses and counters that each layer puts before its data.
  ACK: An acknowledgement, which says that a packet or a block has arrived.
  timer: Time in which a side holds back an ACK, or waits before it sends a packet again.
  NB-IoT: A mobile network for cheap devices that send little and sleep most of the time.
  cell: A base station, and the devices that it serves.
  carrier: The band of frequencies that a cell's devices share.
  downlink: From the base station to the device.
  uplink: From the device to the base station.
  block: The bytes that the radio sends at once. A packet takes several. The radio itself sends a block again if noise spoils it.
  grant: The base station's message that tells a device when to send or receive a block.
  CE0: Coverage level 0, with a good signal.
  CE1: Coverage level 1, as indoors. Blocks are repeated.
  CE2: Coverage level 2, as in a cellar. Blocks are repeated many times.
  coupling loss: How much weaker the signal arrives than it was sent. 10 dB more leaves a tenth of the power.
  dB: Decibel. 10 dB is a factor of ten in power, and 3 dB about two.
  idle queue: The devices that wait for a place in a full cell.
  access: How a device gets the cell's attention, with a short call named a preamble, and is connected.
  RRC: Radio resource control, the messages that set up and release the radio connection.
  airtime: How long the transmissions themselves last, counting one copy of each.
  repetition: A further copy of a block. The receiver adds them up, to lift the signal out of the noise.
  protocol gap: A pause that the standard demands, as between a grant and its block.
  backhaul: The way between the base station and the server.
  computing: Cryptography, on either side. It counts only while nothing else holds the handshake up.
  padding: Filling, since blocks come in fixed sizes.
  broadcast: What the cell tells all devices, such as its timing and settings.
  subcarrier: One narrow strip of the carrier. Several devices can send at once, each on its own.
  gateway: The base station of a network in a licence-free band.
  frame: What the radio sends at once in a licence-free band. A packet may take many.
  duty cycle: The share of the time for which the law lets a radio send in a licence-free band.
  daily quota: The messages that a subscription allows in a day.
  receive window: A short time after its own frame, in which alone a device can be reached.
  SCHC: Compresses a packet's headers, and cuts it into frames.
  poll: A frame that a device sends only so that it can be answered.
  SNR: Signal-to-noise ratio. Below 0 dB, the noise is the stronger.
  p95: The 95th percentile, a time within which 95 % of those that finish are done.
  median: The one in the middle, when all are sorted by their time.
  seed: Decides the random numbers. The same seed gives the same result.
