import { z } from 'zod';

export const signerReply = z
  .object({
    algorithm: z.literal('Ed25519'),
    public_key: z.string().describe('SubjectPublicKeyInfo as DER, in base64'),
    fingerprint: z.string().describe('SHA-256 of those DER bytes, in hex'),
  })
  .meta({ id: 'Signer' });

export type Signer = z.infer<typeof signerReply>;
