import { expect, test } from "vitest";
import { isSecretFile } from "./files.ts";

const words = (text: string) => text.trim().split(/\s+/);

test.each(
  words(String.raw`
    .env .ENV .env.local .env.production.local .env.test .env-old .env_prod .env.bak .env~ prod.env .envrc .dev.vars
    services/api/.env C:\app\.env id_rsa id_ed25519 id_rsa_work id_rsa.bak deploy_rsa /home/a/.ssh/github server.pem
    Server.PEM tls.key example.com.key default.pem cert.p12 release.keystore .netrc .pgpass .pypirc .git-credentials
    credentials.json .credentials.json gcp-credentials.json secrets.yaml secrets.prod.yml service-account.json
    serviceAccountKey.json client_secret_123.json terraform.tfstate terraform.tfstate.backup .aws/credentials
    /home/a/.docker/config.json /home/a/.kube/config /Users/a/.npmrc ~/.npmrc .flaskenv id_dsa id_ecdsa
    ssh_host_rsa_key a.p8 a.pfx a.ppk a.jks a.kdbx .my.cnf .htpasswd .vault-token .s3cfg .boto .dockercfg kubeconfig
    app-firebase-adminsdk-1.json .config/gh/hosts.yml .composer/auth.json
  `),
)("%s is secret", (path) => expect(isSecretFile(path)).toBe(true));

test.each(
  words(`
    .env.example .env.sample .env.template .env.dist .env.local.example .env.example.local .ENV.EXAMPLE example.env
    .env.defaults .env.schema .env.d.ts .env.md env.ts env .venv .environment next-env.d.ts src/env/index.ts
    .env/lib/site.py id_rsa.pub .ssh/id_ed25519.pub .ssh/config .ssh/known_hosts server.pem.example server.crt pem.ts
    credentials.ts src/credentials credentials.example.json secrets.py secrets.md keys.json keyboard.keymap .npmrc
    /home/a/project/.npmrc config.json package.json serviceaccount.yaml
  `),
)("%s is not secret", (path) => expect(isSecretFile(path)).toBe(false));
