/** Exports a contract's history as a signed-in user, and gives the reply with the file's bytes. */
export async function download(server, user, contract_id, format) {
  const query = new URLSearchParams({ contract_id, format });
  const reply = await fetch(`${server.url}/api/contract/history/export?${query}`, {
    headers: { authorization: user.tokens.IdToken },
  });
  return { status: reply.status, headers: reply.headers, file: Buffer.from(await reply.arrayBuffer()) };
}
