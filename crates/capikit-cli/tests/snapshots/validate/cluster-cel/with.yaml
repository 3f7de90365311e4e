apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  variables:
  - name: pool
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          min: {type: integer}
          max: {type: integer}
          spare: {type: integer}
          name: {type: string}
          zones: {type: array, items: {type: string}}
        x-kubernetes-validations:
        - rule: self.min <= self.max
        - {rule: self.min <= self.max, message: is above max, fieldPath: .min}
        - rule: self.max > 1
          messageExpression: "'has a max of only ' + string(self.max)"
        - rule: self.max >= oldSelf.max
        - rule: self.spare > 0
        - rule: self.zones[5] == 'a'
        - rule: self.min / (self.max - 1) > 0
        - rule: self.zones.all(a, self.zones.exists_one(b, a == b))
        - rule: self.zones.map(a, a.upperAscii()).join('-') == 'A-B'
        - rule: self.name.matches('^[a-z]+$')
        - rule: self.?spare.orValue(0) > 0
        - rule: isURL(self.name) || isIP(self.name) || isCIDR(self.name)
        - rule: quantity('1Gi').isLessThan(quantity('1G'))
        - rule: duration('90s') < duration('1m')
        - rule: semver('1.2.3').isGreaterThan(semver('1.10.0'))
        # This one holds.
        - rule: has(self.name) && self.name.startsWith('gpu') && 'a' in self.zones
