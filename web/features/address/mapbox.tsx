import { type AddressAutofillFeatureSuggestion, polyfillFetch } from '@mapbox/search-js-core';
import { AddressAutofill, AddressMinimap, config, useConfirmAddress } from '@mapbox/search-js-react';
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import { findState } from '#domain/places/states.ts';
import classes from './mapbox.module.css';
import { THEME } from './mapbox-theme.ts';

export type Found = AddressAutofillFeatureSuggestion;
export type Confirm = () => Promise<boolean>;

const TIMEOUT_MS = 5000;
const OPTIONS = { country: 'us', language: 'en' };

// The library would wait for ever on a bad connection, and the form with it.
polyfillFetch(
  {
    fetch: (url, init) =>
      fetch(url, {
        ...init,
        signal: AbortSignal.any([init?.signal ?? [], AbortSignal.timeout(TIMEOUT_MS)].flat()),
      }),
    AbortController,
  },
  true,
);

/** The library hides its dialog on Escape but never answers, and leaves it open when the page goes. */
function closeDialog(): void {
  document
    .querySelector(
      'mapbox-address-confirmation > div:not([aria-hidden]) > :not([aria-hidden]) [aria-label="Close"]',
    )
    ?.dispatchEvent(new MouseEvent('click'));
}

function typedAddress(form: HTMLFormElement): string {
  const inputs = form.querySelectorAll<HTMLInputElement>(
    '[autocomplete^="address-"], [autocomplete="postal-code"]',
  );
  return [...inputs].map(({ value }) => value).join('\n');
}

interface AutofillProps {
  token: string;
  confirmRef: Ref<Confirm>;
  /** Called with nothing once the street is typed over. */
  onFound(place: Found | undefined): void;
  children: ReactNode;
}

export function Autofill({ token, confirmRef, onFound, children }: AutofillProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const settled = useRef('');
  const { formRef, showConfirm } = useConfirmAddress({
    accessToken: token,
    options: OPTIONS,
    theme: THEME,
    minimap: { theme: THEME },
  });

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => (key === 'Escape' ? closeDialog() : undefined);
    window.addEventListener('keydown', onKey, { capture: true });
    return () => {
      window.removeEventListener('keydown', onKey, { capture: true });
      closeDialog();
    };
  }, []);

  useImperativeHandle(confirmRef, () => async () => {
    const form = frame.current?.closest('form');
    if (!form) return true;
    // With Enter in the street input, the library has yet to give it back its autocomplete name.
    frame.current?.querySelector('input')?.blur();
    const typed = typedAddress(form);
    // Its dialog would show what was typed as HTML.
    if (typed === settled.current || typed.includes('<')) return true;
    formRef.current = form;
    const result = await showConfirm().catch(() => undefined);
    if (!form.isConnected) closeDialog();
    if (result?.type === 'cancel' || !form.isConnected) return false;
    settled.current = typedAddress(form);
    return true;
  });

  return (
    <div ref={frame}>
      <AddressAutofill
        accessToken={token}
        options={OPTIONS}
        theme={THEME}
        onChange={() => onFound(undefined)}
        onRetrieve={({ features: [place] }) => {
          // The form is filled from this next, and its list of states takes only codes.
          const state = findState(place?.properties.address_level1 ?? '');
          if (place && state) place.properties.address_level1 = state.code;
          onFound(place);
        }}
      >
        {children}
      </AddressAutofill>
    </div>
  );
}

/** A moved pin goes to Mapbox as a correction. We keep no coordinates, which its terms forbid. */
export function Minimap({ token, place }: { token: string; place: Found }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The component asks for its image before it reads its own token.
    config.accessToken = token;
    frame.current?.querySelector('img')?.setAttribute('alt', 'Map of the property');
  }, [token]);
  return (
    <div ref={frame} className={classes.minimap}>
      <div>
        <AddressMinimap
          accessToken={token}
          feature={place}
          theme={THEME}
          show
          canAdjustMarker
          footer={false}
        />
      </div>
      <p>
        Adjust the marker on the map if it doesn't precisely match your location. This helps improve address
        data quality.
      </p>
    </div>
  );
}
