apiVersion: v2
name: nextclip
description: Tells a video labelling team which clip to label next and which frame to box next.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
