# Cambio as most published rules have it: you peek at your two nearest cards, a red king
# counts -1, and only a black king has a power. What a black king counts varies, so change the 10.
name: red-kings
extends: cambio
opening: peek-near
values: {K: 10, KS: none, KC: none, KH: -1, KD: -1}
powers:
  7: look-own
  8: look-own
  9: look-other
  10: look-other
  J: exchange
  Q: look-exchange
  KS: look-two-exchange
  KC: look-two-exchange
