"""A server's certificate, its private key and the secret of its key, which are made once and kept in one file."""

import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from game.files.disk import OWNER_ONLY, exists, read_bytes, write_atomically
from game.files.errors import BadFile
from game.i18n import tr
from game.net.invitations import SECRET_BYTES, new_secret

KEY_FILE = "server.key"


class Identity:
    """Raises BadFile. The file's first line is the secret, and the rest is PEM."""

    def __init__(self, folder: Path) -> None:
        path = folder / KEY_FILE
        if not exists(path):
            write_atomically(path, _new_key_file(), tr("the server's key cannot be written"), OWNER_ONLY)
        content = read_bytes(path, 2**20)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.minimum_version = ssl.TLSVersion.TLSv1_3
        try:
            # A copy from a backup may have lost its permissions.
            path.chmod(OWNER_ONLY)
            self.tls.load_cert_chain(path, password="")
            self.fingerprint = x509.load_pem_x509_certificate(content).fingerprint(hashes.SHA256())
            self.secret = bytes.fromhex(content.splitlines()[0].decode())
            if len(self.secret) != SECRET_BYTES:
                raise ValueError
        except (OSError, ValueError):
            cure = tr("Restore it from a copy. Or delete it, and then no earlier key or invitation will work.")
            raise BadFile.at(path, "", tr("the server's key is damaged, or is another user's"), cure) from None


def _new_key_file() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Steadfast")])
    # Invitations name this very certificate, so it has no use for an authority or a last day.
    certificate = (
        x509.CertificateBuilder()
        .issuer_name(name)
        .subject_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return b"%s\n%s%s" % (new_secret().hex().encode(), certificate.public_bytes(pem), private)
