FROM node:24.17.0-bookworm-slim AS base
WORKDIR /app

FROM base AS build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run -s cli -- --version \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM base
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist/server dist/server
COPY --from=build /app/dist/reader dist/reader
COPY --from=build /app/dist/threads dist/threads
COPY --from=build /app/dist/web dist/web
COPY --from=build /app/ops/launcher/closing-countdown.js /app/ops/launcher/node-version.js ops/launcher/
# A new volume takes its owner from the folder that it is mounted on.
RUN chmod 755 ops/launcher/closing-countdown.js \
  && ln -s /app/ops/launcher/closing-countdown.js /usr/local/bin/closing-countdown \
  && install -d -o node -g node -m 700 /data /backups

ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATA_DIR=/data BACKUP_DIR=/backups METRICS_PORT=9464
USER node
VOLUME /data /backups
EXPOSE 3000

# On the metrics port, since a worker has no other.
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.METRICS_PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]

ENTRYPOINT ["closing-countdown"]
CMD ["serve"]
