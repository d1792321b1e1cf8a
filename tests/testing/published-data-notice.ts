/** Says once what a test run leaves out for want of other people's data. */
export default function setUp(): void {
  if (process.env.TANDEM_PUBLISHED_DATA) return;
  console.warn(
    [
      "Skipped, since TANDEM_PUBLISHED_DATA is not set: reading published datasets, and scoring them as",
      "their official scorers do. The data is published on GitHub, in X-PLUG/MobileAgent, OSU-NLP-Group/UGround,",
      "microsoft/OmniParser and others. CONTRIBUTING.md lists each part with its source.",
    ].join("\n"),
  );
}
