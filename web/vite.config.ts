// The workshop's page. What `vite build` leaves in site/ can be served from any folder of any host.
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'page',
  base: './',
  build: { outDir: '../site', emptyOutDir: true, target: 'es2022', chunkSizeWarningLimit: 8000 },
  server: { fs: { allow: ['../..'] } },
  preview: { host: '127.0.0.1', port: 8080 },
});
