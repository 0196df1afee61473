/**
 * Clients that create contracts and edit them until stopped. `stop` gives the id and last comment of each
 * contract that was acknowledged, and throws if any request failed.
 */
export function startWriters(clients) {
  const comments = new Map();
  let running = true;
  let writes = 0;
  const finished = Promise.all(
    clients.map(async (client) => {
      while (running) {
        const id = await client.createContract();
        for (let step = 1; step <= 3; step++) {
          const text = `Write ${++writes}`;
          await client.editContract(id, { steps: [{ step, status: 'Completed', comments: text }] });
          if (step === 3) comments.set(id, text);
        }
      }
    }),
  );
  finished.catch(() => {});
  return {
    writes: () => writes,
    async stop() {
      running = false;
      await finished;
      return comments;
    },
  };
}
