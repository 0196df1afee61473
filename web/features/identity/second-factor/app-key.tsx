import { QRCodeSVG } from 'qrcode.react';
import type { ReactNode } from 'react';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { PRODUCT_NAME } from '#web/shared/ui/page.tsx';
import classes from './second-factor.module.css';

/** A new key in three forms: to scan, to type, and to open on the phone that shows this page. */
export function AppKey({ secret }: { secret: string }): ReactNode {
  const [issuer, account] = [PRODUCT_NAME, useLoggedIn().email].map(encodeURIComponent);
  const uri = `otpauth://totp/${issuer}:${account}?secret=${secret}&issuer=${issuer}`;
  return (
    <div className={classes.key}>
      <QRCodeSVG value={uri} size={192} marginSize={4} title="QR code of your key" />
      <div>
        <p>
          Scan this with an authenticator app, such as Google Authenticator or 1Password. Or type in this key:
        </p>
        <code>{secret.replace(/.{4}(?!$)/g, '$& ')}</code>
        <a href={uri}>Open in an app on this device</a>
      </div>
    </div>
  );
}
