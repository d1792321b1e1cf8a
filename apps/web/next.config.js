/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // Types are checked by `tsc`, which keeps the first start short.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["@aws-sdk/client-s3", "bullmq", "ioredis", "pg", "pino"],
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
        // An invitation's secret is in its address.
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};
