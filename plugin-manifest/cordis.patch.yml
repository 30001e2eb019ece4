- insert:
    - id: workspace-inspector
      name: workspace-inspector
