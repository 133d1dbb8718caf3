import type { Row } from "./row.ts";

const ENGINES = "docker podman nerdctl";
export const VOLUMES = "delete volumes, with the data in them";
const KUBECTL = "kubectl oc k microk8s.kubectl";
const PREVIEW = "see what it selects, with `--dry-run=client`";
const CLUSTER = "delete a cluster, with all that runs and is stored in it";

/** Containers, images and pods are made anew from their definitions, so removing those passes. */
export const CONTAINERS: readonly Row[] = [
  [ENGINES, "volume rm|remove|prune", VOLUMES, "copy the data out first"],
  [
    ENGINES,
    "system prune --volumes, compose down -v|--volumes, rm -v|--volumes, container rm -v|--volumes",
    VOLUMES,
    "leave out `--volumes` or `-v`",
  ],
  ["docker-compose podman-compose", "down -v|--volumes", VOLUMES, "leave out `--volumes` or `-v`"],
  ["podman", "system reset, machine rm|reset", VOLUMES],
  ["docker", "stack rm|remove|down, swarm leave --force|-f", "take down a stack's services"],
  [KUBECTL, "delete ns|namespace|namespaces|project|ns/*|namespace/*", "delete a namespace, with all that is in it"],
  [
    KUBECTL,
    "delete pv|pvc|pv/*|pvc/*|persistentvolume*|volumesnapshot*|sts|sts/*|statefulset*",
    "delete a cluster's stored data, or what holds it",
    PREVIEW,
  ],
  [KUBECTL, "delete crd|crds|crd/*|customresourcedefinition*", "delete every resource of a custom kind", PREVIEW],
  [KUBECTL, "delete node|nodes|node/*|cluster|clusters", "remove a node or a cluster", "`kubectl cordon`"],
  [KUBECTL, "drain --delete-emptydir-data|--delete-local-data", "delete the data that pods keep on a node"],
  [KUBECTL, "delete secret|secrets|secret/*", "delete a secret, of which there may be no other copy", PREVIEW],
  [
    KUBECTL,
    "delete --all|-A|--all-namespaces !--field-selector, delete all, delete -k|--kustomize, apply --prune --all",
    "delete many of a cluster's resources at once",
    PREVIEW,
  ],
  [KUBECTL, "delete -f=*/|-f=.|-R|--recursive", "delete every resource that a folder describes", PREVIEW],
  [
    KUBECTL,
    "delete -n=prod*|--namespace=prod*|--context=*prod* !po|pod|pods|pod/*|job|jobs|job/*",
    "delete a resource in production",
    PREVIEW,
  ],
  ["helm", "uninstall|delete|del|un", "remove a release, with its resources and history", "`helm rollback`"],
  ["helmfile", "destroy|delete", "remove every release, with its resources"],
  ["argocd", "app|appset|proj delete", "delete an application, with its resources", "add `--cascade=false`"],
  ["flux", "uninstall, delete kustomization|ks|helmrelease|hr", "delete deployed resources", "`flux suspend`"],
  ["velero", "backup delete, delete backup", "delete a backup"],
  ["kind eksctl kops", "delete cluster|clusters|nodegroup", CLUSTER],
  ["k3d", "cluster delete|rm", CLUSTER, "`k3d cluster stop`"],
  ["minikube colima", "delete", CLUSTER, "stop it instead"],
  ["kubeadm talosctl microk8s", "reset", CLUSTER],
  ["k3s-uninstall.sh", "", CLUSTER],
  ["vagrant", "destroy", "delete a virtual machine, with its disk", "`vagrant halt`"],
  ["multipass limactl lxc incus", "delete|purge", "delete a virtual machine, with its disk", "stop it instead"],
  ["virsh", "undefine --remove-all-storage, vol-delete|vol-wipe|pool-delete", "delete a virtual machine's disk"],
  ["VBoxManage vboxmanage", "unregistervm --delete", "delete a virtual machine, with its disk"],
  ["wsl", "--unregister", "delete a Linux distribution, with its files", "`wsl --export` first"],
  ["nomad", "job stop -purge, stop -purge, volume|namespace delete", "purge a job or its data"],
];
