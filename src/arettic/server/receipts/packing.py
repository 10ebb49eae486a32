"""How a receipt's document is stored: compressed against a dictionary of its usual words."""

import sys
import threading
import zlib

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# The first byte tells the form. Plain JSON, which the first release stored, starts with `{`.
DEFLATE, ZSTANDARD = b"\x01", b"\x02"
# Stored receipts cannot be read without these very bytes. Other words need another first byte.
DICTIONARY = (
    b'"substituted_for":"reused_from":"own_key":true,"reason":"provider_error","result_hash":null,'
    b'"outcome":"released","outcome":"partial","pricing_mode":"per_call","idempotency_key":null,'
    b"find_emailfind_domainfind_peoplefind_phoneenrich_companyenrich_personweb_searchextract_url"
    b'{"receipt_id":"","created_at":"20","tool_id":"-verify-email","task_type":"verify_email",'
    b'"job_id":null,"idempotency_key":"","request_hash":"","check_version":"@v1",'
    b'"charged":{"credits":"","usd":"0.0"},"refunded":{"credits":"0","usd":"0.000"},'
    b'"summary":{"items":1,"passed":1,"partial":0,"failed":0},"items":[{"index":0,'
    b'"execution_id":"","tool_id":"","provider":"","outcome":"captured","price":{"credits":"",'
    b'"pricing_mode":"per_success","input_hash":"","result_hash":"","settled_at":"Z"}],'
    b'"salted":true,"signature":{"alg":"Ed25519","key_id":"","value":"'
)

_dictionary = zstd.ZstdDict(DICTIONARY, is_raw=True)


class _PerThread(threading.local):
    """Setting a compressor up takes longer than packing a receipt does."""

    def __init__(self) -> None:
        self.compressor = zstd.ZstdCompressor(zstd_dict=_dictionary.as_digested_dict)


_thread = _PerThread()


def pack(document: bytes) -> bytes:
    return ZSTANDARD + _thread.compressor.compress(document, zstd.ZstdCompressor.FLUSH_FRAME)


def unpack(stored: bytes) -> bytes:
    form, packed = stored[:1], stored[1:]
    if form == ZSTANDARD:
        return zstd.decompress(packed, _dictionary)
    if form == DEFLATE:
        return zlib.decompressobj(-zlib.MAX_WBITS, DICTIONARY).decompress(packed)
    return stored
