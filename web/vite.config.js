import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const icon = (size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" });

export default defineConfig({
  // With relative links, the site works from any folder of any host.
  base: "./",
  build: { license: { fileName: "licences.txt" } },
  plugins: [
    VitePWA({
      registerType: "prompt",
      manifest: {
        name: "Rookling",
        description: "Play and learn chess with a coach at your side.",
        theme_color: "#0f766e",
        background_color: "#f6f4ef",
        icons: [icon(192), icon(512), { ...icon(512), purpose: "maskable" }],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,woff2,svg,txt}"],
        maximumFileSizeToCacheInBytes: 16 << 20,
        // The first visit then needs no reload to work offline.
        clientsClaim: true,
        navigateFallback: null,
      },
    }),
  ],
});
