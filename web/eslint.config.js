import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'site', '**/*.generated.ts', 'eslint.config.js'] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // It forbids narrowing three.js's and Rapier's objects by their type tags.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      'no-undef': 'off', // tsc checks the JavaScript too
      'max-lines-per-function': ['error', 70],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // The adapter imports only Rapier's types, and has none of its flags to name.
    files: ['src/rapier/*.ts'],
    rules: {
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
    },
  },
);
